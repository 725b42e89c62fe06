"""Files in and out: spreadsheets, backups, histories of plays, chouette logs and documents."""
