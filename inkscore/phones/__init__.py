"""The web server and pages for phones. Nothing here is imported until a table opens."""
