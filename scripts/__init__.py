"""Helpers of the Makefile. They are not part of the installed package."""
