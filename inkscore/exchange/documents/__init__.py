"""Results to read: text, pictures and PDFs."""
