"""`levelgen app`, and Capacitor's own commands on what it writes."""

import json
import plistlib
import shutil
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from levelgen.publish import app as writer
from tests.browser.app_project import EVERYTHING, PLAIN, android_app, shell, write_app
from tests.browser.phone import ASSETS, Phone, has_native_http, plugin_headers, web_view
from tests.browser.touch import tap

MAIN = "android/app/src/main"
OWN_ADVERTS = """
[app]
version = "1.2.3"
[app.adverts]
app_id = "ca-app-pub-1111111111111111~2222222222"
rewarded = "ca-app-pub-1111111111111111/3333333333"
"""


@pytest.fixture
def synced(made_once, game_output):
    return android_app(made_once, game_output)


@pytest.fixture
def installed(synced, tmp_path, game_output):
    """A plain app of the test's own, with the shared packages."""
    app = write_app(tmp_path, game_output, PLAIN).folder
    (app / "node_modules").symlink_to(synced / "node_modules")
    return app


def plugins_of(app):
    return {header["name"] for header in plugin_headers(app)}


def entries_of(app, path):
    manifest = ElementTree.parse(app / MAIN / "AndroidManifest.xml")
    return [tuple(entry.attrib.values()) for entry in manifest.findall(path)]


def test_the_adapter_fits_the_plugins_declarations(synced):
    shell("npm run --silent types", synced)


def test_the_android_project_has_every_service_and_no_file_that_it_cannot_serve(synced):
    services = {"AdMob", "InAppReview", "NativePurchases", "PushNotifications"}
    assert plugins_of(synced) == {"App", "Preferences", "Share", *services}
    facts = dict(entries_of(synced, "application/meta-data"))
    assert facts["com.google.android.gms.ads.APPLICATION_ID"].startswith("ca-app-pub-39402560")
    icon = facts["com.google.firebase.messaging.default_notification_icon"]
    assert icon == "@drawable/ic_notification"
    with Image.open(synced / MAIN / "res/drawable-xxxhdpi/ic_notification.png") as picture:
        assert picture.size == (96, 96)
        assert (picture.getpixel((48, 48)), picture.getpixel((20, 76))[3]) == ((255,) * 4, 0)
    assert (synced / "android/app/google-services.json").is_file()
    public = synced / ASSETS / "public"
    assert [path for path in public.rglob("*") if path.is_file() and not path.suffix] == []
    assert json.loads((public / "site.json").read_bytes())["preview"] is False
    # No picture of Capacitor's own is left.
    pictures = list((synced / MAIN / "res").rglob("*.png"))
    assert len(pictures) == 31
    for picture in pictures:
        ours = synced / "resources/android" / picture.relative_to(synced / MAIN / "res")
        assert picture.read_bytes() == ours.read_bytes()


def test_a_plain_app_grows_and_keeps_edits_to_the_native_project(
    installed, tmp_path, game_output, page, serve
):
    shell("npx cap add android", installed)
    assert plugins_of(installed) == {"App", "Preferences", "Share"}
    assert not has_native_http(installed)
    phone = Phone(installed)
    phone.attach(page)
    page.goto(serve(web_view(installed)) + "?lang=en")
    tap(page.locator(".purse"))
    expect(page.locator("dialog[open]")).to_contain_text("More coins")
    expect(page.locator("dialog[open] .shelf")).to_have_count(0)
    assert set(phone.calls) <= {"keys", "get", "set"}

    gradle, icon = installed / "android/app/build.gradle", installed / MAIN / "res/mipmap-hdpi"
    gradle.write_text(gradle.read_text() + "// mine\n")
    Image.new("RGB", (72, 72), "red").save(icon / "ic_launcher.png")
    renamed = PLAIN.replace("My Words", "Ayşe's $1 & <Co>")
    write_app(tmp_path, game_output, f"{renamed}{OWN_ADVERTS}[app.gifts]")
    assert "google-services.json: is missing" in shell("npx cap sync", installed, status=1)
    (installed / "google-services.json").write_text("{}")
    shell("npx cap sync", installed)

    assert plugins_of(installed) == {"App", "Preferences", "Share", "AdMob", "PushNotifications"}
    assert entries_of(installed, "uses-permission").count(("android.permission.VIBRATE",)) == 1
    for line in ("versionCode 1002003", 'versionName "1.2.3"', "// mine"):
        assert line in gradle.read_text()
    with Image.open(icon / "ic_launcher.png") as kept:
        assert kept.getpixel((0, 0)) == (255, 0, 0)
    strings = ElementTree.parse(installed / MAIN / "res/values/strings.xml")
    assert strings.findtext("string[@name='app_name']") == "Ayşe\\'s $1 & <Co>"
    assert (installed / MAIN / "AndroidManifest.xml").read_text().count("~2222222222") == 1
    assert json.loads((installed / "settings.json").read_bytes())["adverts"]["interstitial"] is None


def test_the_ios_project_has_the_name_and_icon_and_no_android_service(
    installed, tmp_path, game_output
):
    write_app(tmp_path, game_output, EVERYTHING)
    shell("npx cap add ios", installed)
    ios, icon = installed / "ios/App", "AppIcon.appiconset/AppIcon-512@2x.png"
    facts = plistlib.loads((ios / "App/Info.plist").read_bytes())
    assert facts["CFBundleDisplayName"] == "My Words"
    ours = (installed / "resources/ios" / icon).read_bytes()
    assert (ios / "App/Assets.xcassets" / icon).read_bytes() == ours
    packages = (ios / "CapApp-SPM/Package.swift").read_text()
    assert "preferences" in packages
    assert "admob" not in packages


def test_an_update_brings_the_content_and_keeps_the_edits(tmp_path, game_output, monkeypatch):
    app = write_app(tmp_path, game_output, PLAIN).folder
    (app / "src/host.js").write_text("// mine")
    (app / "src/extra.js").write_text("// mine too")
    shop = app / "src/shop.js"
    shop.write_bytes(shop.read_bytes().replace(b"\n", b"\r\n"))
    output = shutil.copytree(game_output, tmp_path / "output", ignore=shutil.ignore_patterns("tr"))
    result = write_app(tmp_path, output, PLAIN)
    assert (result.kept, result.outdated) == ([app / "src/host.js"], [])
    assert not (app / "www/data/tr").exists()

    # A later levelgen changes both files.
    template = shutil.copytree(writer.TEMPLATE, tmp_path / "template")
    for name in ("host.js", "shop.js"):
        (template / "src" / name).write_text("// newer")
    monkeypatch.setattr(writer, "TEMPLATE", template)
    assert write_app(tmp_path, output, PLAIN).outdated == [app / "src/host.js"]
    texts = [
        (app / "src" / n).read_text() for n in ("host.js", "host.js.new", "shop.js", "extra.js")
    ]
    assert texts == ["// mine", "// newer", "// newer", "// mine too"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("", "an app needs a name and an id"),
        (PLAIN + '[[app.product]]\nid = "a"', "product a: gives nothing"),
        (PLAIN + '[[app.product]]\nid = "a"\ncoins = 1\n' * 2, "product a: is listed twice"),
        (PLAIN + OWN_ADVERTS.replace("~", "/"), "is not an AdMob app id"),
        (PLAIN + '[app]\ncontent_url = "http://words.test/"', "is not the HTTPS address"),
        (PLAIN + '[app]\ncontent_url = "https://words.test/index.html"', "of your site's folder"),
        (PLAIN + '[app]\nversion = "1.0"', "is not a version such as 1.0.0"),
    ],
)
def test_wrong_settings_write_nothing(cli, tmp_path, game_output, settings, cause):
    (tmp_path / "levelgen.toml").write_text(settings)
    assert cause in cli("app", "mobile", "--out", game_output, cwd=tmp_path, status=1).stderr
    assert not (tmp_path / "mobile").exists()


def test_another_projects_folder_is_refused(cli, tmp_path, game_output):
    (tmp_path / "levelgen.toml").write_text(PLAIN)
    (tmp_path / "mobile").mkdir()
    (tmp_path / "mobile/package.json").write_text("{}")
    result = cli("app", "mobile", "--out", game_output, cwd=tmp_path, status=1)
    assert "levelgen did not write it" in result.stderr
    assert [path.name for path in (tmp_path / "mobile").iterdir()] == ["package.json"]


def test_a_stale_pack_is_refused(cli, workspace, game_output):
    (workspace / "levelgen.toml").write_text(PLAIN)
    shutil.copytree(game_output, workspace / "output", ignore=shutil.ignore_patterns("tr", "es"))
    level = workspace / "output/data/en/levels/7"
    built = level.read_bytes()
    level.write_bytes(built + b" ")
    assert "changed since it was built" in cli("app", "mobile", cwd=workspace, status=1).stderr
    level.write_bytes(built)
    cli("words", "ban", "--lang", "en", "garden", cwd=workspace)
    assert "banned since it was built" in cli("app", "mobile", cwd=workspace, status=1).stderr
    assert not (workspace / "mobile").exists()


def test_named_packs_are_carried_unless_left_out(cli, workspace, game_output):
    (workspace / "levelgen.toml").write_text(PLAIN)
    shutil.copytree(game_output, workspace / "output", ignore=shutil.ignore_patterns("tr", "es"))
    for name in ("first", "second"):
        cli("pack", "new", name, "--lang", "en", "--kind", "kids", "--levels", 2, cwd=workspace)
        cli("build", "--pack", name, "--only", "levels", cwd=workspace)
    packs = workspace / "mobile/www/packs"
    cli("app", "mobile", cwd=workspace)
    built = (workspace / "output/packs/second/levels/1").read_bytes()
    bundle = json.loads((packs / "second/levels/0.json").read_bytes())
    assert bundle["1"].encode("latin-1") == built
    cli("app", "mobile", "--pack", "first", cwd=workspace)
    assert [path.name for path in packs.iterdir()] == ["first"]
