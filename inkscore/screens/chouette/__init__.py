"""The screens of a chouette evening."""
