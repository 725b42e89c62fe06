"""The device test, behind its screens: what it measures, corrects and reports."""
