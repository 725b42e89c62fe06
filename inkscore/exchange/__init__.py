"""Files in and out: CSV, JSON, .chouette, text, PNG and PDF."""
