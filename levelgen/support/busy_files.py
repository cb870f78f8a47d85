"""Works round files that another program holds open.

Windows refuses to replace or delete an open file, or to rename a folder that holds one. A virus
scanner or the search index lets go after a moment. A running game or a terminal may never do so.
"""

import errno
import time
from collections.abc import Callable

PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8)  # Seconds to wait before each further try.
_WINDOWS_ERRORS = (5, 32, 145)  # Access is denied, a sharing violation, and a folder is not empty.


def is_busy(error: OSError) -> bool:
    """A network share on macOS or Linux refuses in the same cases, with EBUSY."""
    return getattr(error, "winerror", None) in _WINDOWS_ERRORS or error.errno == errno.EBUSY


def patiently(action: Callable[..., object], *arguments: object) -> None:
    """Tries the action again for as long as a virus scanner usually takes."""
    for pause in PAUSES:
        try:
            action(*arguments)
        except OSError as error:
            if not is_busy(error):
                raise
            time.sleep(pause)
        else:
            return
    action(*arguments)
