"""Tests from Chromium's suite, again in the system's own Firefox, through WebDriver BiDi."""
