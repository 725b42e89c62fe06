"""The screens that test a device."""
