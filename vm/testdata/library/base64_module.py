import base64
import binascii

DATA = b"\0\0\0\0\xfb\xffpyc"

CASES = r"""
[getattr(base64, name + "encode")(DATA) for name in "b64 urlsafe_b64 b32 b32hex b16 a85 b85 z85".split()]
[getattr(base64, n + "decode")(getattr(base64, n + "encode")(DATA)) == DATA for n in "b64 urlsafe_b64 b32 b16 a85 b85 z85".split()]
base64.b64decode("Y Q\n=="), base64.b32decode("me======", True), base64.encodebytes(b"a" * 58), base64.a85encode(DATA, adobe=True, wrapcol=5)
base64.b64decode("YQ")
base64.b64decode("Y Q==", validate=True)
base64.b64decode("é")
binascii.hexlify(b"abc", "-"), binascii.crc32(b"abc"), binascii.crc_hqx(b"abc", 0), binascii.a2b_uu(binascii.b2a_uu(DATA))
binascii.b2a_qp(b"a=\xe9 \n" + b"x" * 80), binascii.a2b_qp(b"a=3D=\nb_", header=True)
binascii.unhexlify("abc")
"""

for case in CASES.strip().splitlines():
    try:
        print(ascii(eval(case)))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))
