"""Writing on the sheet. Nothing here is imported until a pen has been used."""
