"""IBM Plex Sans, under the SIL Open Font License.

The WOFF files are IBM's, and go to phones. The TrueType files hold the same tables unpacked, byte for byte.
"""
