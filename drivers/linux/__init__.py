"""A reader whose framebuffer and event nodes inkscore opens itself: Kobo, and reMarkable on its own."""
