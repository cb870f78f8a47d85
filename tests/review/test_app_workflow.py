"""Runs the signing step of app.yml with a real key. Gradle's bundle is stood in for by a zip."""

import base64
import os
import subprocess
import zipfile

import yaml

from tests.review.test_workflows import WORKFLOWS, need


def test_the_bundle_is_signed_and_the_key_removed(tmp_path):
    need("jarsigner")
    workflow = yaml.safe_load((WORKFLOWS / "app.yml").read_text())
    (step,) = (s for s in workflow["jobs"]["bundle"]["steps"] if s.get("name") == "Sign the bundle")
    bundle = tmp_path / "mobile/android/app/build/outputs/bundle/release/app-release.aab"
    bundle.parent.mkdir(parents=True)
    with zipfile.ZipFile(bundle, "w") as archive:
        archive.writestr("base/assets/public/index.html", "")
    password, key = "a pass$word", tmp_path / "own.jks"
    options = ["-alias", "upload", "-keyalg", "RSA", "-dname", "CN=Test", "-storepass", password]
    subprocess.run(["keytool", "-genkeypair", "-keystore", key, *options], check=True)
    variables = {
        "KEYSTORE": base64.encodebytes(key.read_bytes()).decode(),
        "KEYSTORE_PASSWORD": password,
        "KEY_ALIAS": "upload",
        "RUNNER_TEMP": str(tmp_path),
    }
    environment = os.environ | workflow["env"] | variables
    subprocess.run(["bash", "-ec", step["run"]], cwd=tmp_path, env=environment, check=True)
    verify = ["jarsigner", "-J-Duser.language=en", "-verify", "signed.aab"]
    assert "jar verified" in subprocess.check_output(verify, cwd=tmp_path, text=True)
    assert not (tmp_path / "upload.keystore").exists()
