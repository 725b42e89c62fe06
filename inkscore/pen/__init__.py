"""Follows the pen on a screen that takes ink. The loop imports it when a pen first comes near."""
