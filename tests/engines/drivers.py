"""Starts each browser from the programs on this machine, so Selenium never fetches one."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

NO_CALLS_HOME = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.enabled": False,
    "app.normandy.enabled": False,
    "extensions.update.enabled": False,
    "toolkit.telemetry.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
}
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")


def program(package, *names):
    path = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    pytest.fail(f"{names[0]} is missing. Run `make engines`, or install {package}.", pytrace=False)


def environment(home):
    """Keeps a browser's settings and caches out of the user's own."""
    names = ("CACHE", "CONFIG", "DATA")
    return os.environ | {f"XDG_{name}_HOME": str(home / name) for name in names}


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("Debian's firefox-esr", "firefox-esr", "firefox")
    options.add_argument("-headless")
    for name, value in NO_CALLS_HOME.items():
        options.set_preference(name, value)
    driver = program("conda-forge's geckodriver", "geckodriver")
    service = webdriver.FirefoxService(driver, env=environment(home))
    with webdriver.Firefox(options, service) as started:
        yield started


@contextmanager
def webkit(home):
    driver = program("Debian's webkit2gtk-driver", "WebKitWebDriver")
    with screen() as display:
        shown = {"DISPLAY": display, "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
        service = webdriver.WebKitGTKService(driver, env=environment(home) | shown)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as started:
            yield started


@contextmanager
def screen():
    """WebKit cannot run without one. Xvfb prints a free display's number once it is ready."""
    words = [program("Debian's xvfb", "Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1100x24"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()
