"""A studio's name, logo, colours and links, as a player sees them."""

from PIL import Image
from playwright.sync_api import expect

from levelgen.definitions.workspace import Workspace
from levelgen.server.app import make_app
from tests.browser.touch import tap

SETTINGS = """\
[game]
name = "My Words"
logo = "logo.png"
colours = { background = "#0b2545" }
links = { privacy = "https://example.com/privacy", support = "mailto:help@example.com" }
"""


def test_the_title_and_the_settings_are_the_studios(page, serve, game_output, tmp_path):
    (tmp_path / "levelgen.toml").write_text(SETTINGS)
    Image.new("RGB", (2000, 600), "orange").save(tmp_path / "logo.png")
    page.goto(serve(make_app(game_output, brand=Workspace.find(tmp_path).brand)) + "?lang=tr")
    logo = page.get_by_role("img", name="My Words")
    expect(logo).to_have_js_property("naturalWidth", 1024)
    expect(logo).to_be_in_viewport(ratio=1)
    expect(page).to_have_title("My Words")
    expect(page.locator("html")).to_have_css("background-color", "rgb(11, 37, 69)")
    tap(page.get_by_role("button", name="Ayarlar"))
    privacy = page.get_by_role("link", name="Gizlilik politikası")
    expect(privacy).to_have_attribute("href", "https://example.com/privacy")
    expect(page.locator("dialog a[href='mailto:help@example.com']")).to_be_visible()
