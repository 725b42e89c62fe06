import base64
import io

from PIL import Image


def glass_of(tablet):
    address = tablet.page.evaluate("document.getElementById('glass').toDataURL()")
    return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).convert("L")


def pixels_of(patch):
    """What the page should draw for one patch of a reply."""
    _, _, png, bands = patch
    packed = Image.open(io.BytesIO(base64.b64decode(png))).convert("L")
    rows = [first + (at if count > 1 else 0) for first, count, height in bands for at in range(height)]
    content = b"".join(packed.crop((0, row, packed.width, row + 1)).tobytes() for row in rows)
    return Image.frombytes("L", (packed.width, len(rows)), content)
