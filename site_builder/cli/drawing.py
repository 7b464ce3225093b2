"""What `animate` and `chart` share: they take the flags of the kind of figure that they draw."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import click

from site_builder.cli.flags import flags_of
from site_builder.errors import UserError

OWN = Path("figures")


class DrawingCommand(click.Command):
    @cached_property
    def shared_params(self) -> list[click.Parameter]:
        """So that one call's kind leaves no flags behind for the next."""
        return self.params

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        from site_builder.drawing.finding import kind_files, load_kind
        from site_builder.runs.sources import Snapshot
        from site_builder.words.catalogue import ENGLISH

        files, self.params = kind_files(OWN), self.shared_params
        if (name := self.kind_named(args)) in files:
            kind = load_kind(Snapshot(files[name].absolute()), ENGLISH)
            self.params = [*self.params, *flags_of(kind.info.options)]
        return super().parse_args(ctx, args)

    def kind_named(self, args: list[str]) -> str:
        from site_builder.drawing.finding import FILM

        return FILM


class ChartCommand(DrawingCommand):
    def kind_named(self, args: list[str]) -> str:
        """The first word that is neither a flag nor a flag's value."""
        valued = {o for p in self.params if not getattr(p, "is_flag", True) for o in p.opts}
        pairs = zip(["", *args], args, strict=False)
        return next((b for a, b in pairs if a not in valued and b[:1] != "-"), "").lower()

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from site_builder.drawing.finding import is_own, kind_files, load_kind
        from site_builder.runs.sources import Snapshot
        from site_builder.words.catalogue import ENGLISH

        rows = []
        for name, path in kind_files(OWN).items():
            if is_own(file := Snapshot(path.absolute())):  # Asking for help runs nobody's code.
                rows.append((name, f"your own, in {path}"))
            elif not (info := load_kind(file, ENGLISH).info).drawn_as:
                rows.append((name, info.about))
        with formatter.section("Kinds"):
            formatter.write_dl(rows)


def check_ending(out: Path, endings: Sequence[str]) -> None:
    if out.suffix.lower() not in endings:
        raise UserError(f'-o: cannot write "{out}". End its name in {" or ".join(endings)}.')
