"""What the reader, the phones and the exports all show: labelled rows and all wording. No pixels."""
