import base64
import io

from PIL import Image


def glass_of(tablet):
    address = tablet.page.evaluate("document.getElementById('glass').toDataURL()")
    return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).convert("L")
