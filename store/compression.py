"""How records and frames are packed in the database: Zstandard with a checksum, or zlib in old files."""

import sys
import zlib

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# The first is a seventh smaller than zlib's fastest, and no slower. A record's digest depends on it.
SMALL = 6
FAST = 3  # a third of the time, for a twelfth more bytes
_ZSTANDARD = b"\x28\xb5\x2f\xfd"
_ZLIB = b"\x78"


def compress(data: bytes, level: int = SMALL) -> bytes:
    parameter = zstd.CompressionParameter
    return zstd.compress(data, options={parameter.compression_level: level, parameter.checksum_flag: 1})


def decompress(blob: bytes) -> bytes:
    """Raises ValueError if it is damaged. The oldest frames were not packed, and start as neither."""
    try:
        if blob[:4] == _ZSTANDARD:
            return zstd.decompress(blob)
        return zlib.decompress(blob) if blob[:1] == _ZLIB else blob
    except (zstd.ZstdError, zlib.error) as error:
        raise ValueError(str(error)) from error
