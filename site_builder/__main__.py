"""The command's first step. It imports nothing slow until Ctrl-C is safe to press."""

import signal
import sys


def main() -> None:
    pressed = False

    def interrupt(*_: object) -> None:
        nonlocal pressed
        pressed = True
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    try:
        from site_builder import cli

        cli.main()
    except (KeyboardInterrupt, Exception) as error:
        # A library that is interrupted while it loads may report that as an error of its own.
        if pressed or isinstance(error, KeyboardInterrupt):
            sys.exit("\nAborted!")
        raise


if __name__ == "__main__":
    main()
