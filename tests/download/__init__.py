"""The built download, on a computer with no Python. VTTBRIDGE_TEST_DOWNLOAD names its folder."""
