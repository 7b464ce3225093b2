import pytest
from playing import build_site


@pytest.fixture(scope="session")
def site(kept_site):
    return kept_site("playground", build_site)


@pytest.fixture
def play(visit, site):
    return lambda link="", **options: visit(f"{site.as_uri()}/playground.html#{link}", **options)


@pytest.fixture
def reading(visit, site):
    return lambda **options: visit(f"{site.as_uri()}/index.html", **options)
