"""Builds this system's download, with PyInstaller: python -m tools.package --out DIR."""
