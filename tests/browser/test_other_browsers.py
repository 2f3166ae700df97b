"""The player's main work in Firefox and WebKit, where their WebDriver programs are installed."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

IN_PLAYER = """const host = document.querySelector("[class*=st-key-player] [data-testid^=stBidi]");
const find = (query) => host?.shadowRoot?.querySelector(query);
const button = (text) => [...host.shadowRoot.querySelectorAll("button")].find(
    (each) => each.textContent === text);
const inked = (pane) => {
    const canvas = find(`canvas[data-pane=${pane}]`);
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.reduce((total, value, k) => total + (k % 4 === 3) * value, 0) / data.length / 64;
};
return """


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or program("firefox-esr")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


def webkit():
    """It has no headless mode, so it gets a screen of its own."""
    path, command = (
        program("WebKitWebDriver"),
        [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1366x768x24"],
    )
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(path, env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(params=[firefox, webkit])
def driver(request):
    yield from request.param()


def test_the_player_draws_steps_switches_and_inspects(driver, server):
    def value(expression):
        return driver.execute_script(IN_PLAYER + expression)

    def until(expression):
        return WebDriverWait(driver, 30, 0.1).until(lambda _: value(expression), expression)

    def load(path, query=""):
        """WebKit's driver may return while the last page is still unloading."""
        driver.get(server.url + path + query)
        arrived = f"location.pathname === '{path}' && document.readyState === 'complete'"
        WebDriverWait(driver, 30, 0.1, [WebDriverException]).until(lambda _: value(arrived))

    def press(key, effect):
        ActionChains(driver).send_keys(key).perform()
        until(f"Boolean({effect})")

    load("/")
    until("find('.player')?.dataset.distances === '889'")
    for rule in ("Fixed", "TIE"):
        value(f"button('{rule}').click()")
    until("find('.player').dataset.distances === '9600' && inked('plane') > 0.15")
    step = int(value("find('.player').dataset.step"))
    press(Keys.ARROW_RIGHT, f"find('.player').dataset.step === '{step + 1}'")
    press("]", "find('[data-testid=inspector]')")
    until("find('[data-testid=inspector]')?.dataset.pass === '10'")
    assert value("find('.decisions').children.length") == 16
    assert value("find('.counter').textContent").startswith("9,600 of 9,600 distances")
    value("button('Grid').click()")
    until("inked('grid') > 0.7")
    load("/image", "?data=text&size=8&view=race")
    until("find('.player')?.dataset.distances && inked('race') > 0.1")
