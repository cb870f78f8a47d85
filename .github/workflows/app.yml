# Builds the Android app as a signed bundle for Google Play. docs/reference/app.md explains it.
name: App

on:
  workflow_dispatch:

permissions:
  contents: read

# In a game's own repository, set these two.
env:
  LEVELGEN: "." # what pip installs
  APP: mobile # the folder that `levelgen app` writes

defaults:
  run:
    shell: bash

jobs:
  bundle:
    runs-on: ubuntu-latest # it has the Android SDK
    timeout-minutes: 45
    steps:
      - name: Look for the signing secrets
        env:
          HAS_SECRETS: ${{ secrets.ANDROID_KEYSTORE != '' && secrets.ANDROID_KEYSTORE_PASSWORD != '' && secrets.ANDROID_KEY_ALIAS != '' }}
        run: |
          if [ "$HAS_SECRETS" != true ]; then
            echo "::error::Add the secrets ANDROID_KEYSTORE, ANDROID_KEYSTORE_PASSWORD and ANDROID_KEY_ALIAS."
            exit 1
          fi
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 21
      - name: Build the packs and write the app
        run: |
          pip install "$LEVELGEN"
          levelgen build
          levelgen check output
          levelgen app "$APP"
      - name: Install Capacitor
        working-directory: ${{ env.APP }}
        run: npm install --no-audit --no-fund
      - name: Make or update the Android project
        working-directory: ${{ env.APP }}
        run: if [ -d android ]; then npx cap sync android; else npx cap add android; fi
      - name: Build the bundle
        working-directory: ${{ env.APP }}/android
        run: bash gradlew --no-daemon bundleRelease
      # The key reaches this step alone, and so none of the dependencies' code.
      - name: Sign the bundle
        env:
          KEYSTORE: ${{ secrets.ANDROID_KEYSTORE }}
          KEYSTORE_PASSWORD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
          KEY_ALIAS: ${{ secrets.ANDROID_KEY_ALIAS }}
        run: |
          key="$RUNNER_TEMP/upload.keystore"
          trap 'rm -f "$key"' EXIT
          base64 --decode --ignore-garbage <<< "$KEYSTORE" > "$key"
          jarsigner -keystore "$key" -storepass:env KEYSTORE_PASSWORD -signedjar signed.aab \
            "$APP/android/app/build/outputs/bundle/release/app-release.aab" "$KEY_ALIAS"
      - uses: actions/upload-artifact@v6
        with:
          name: android-bundle
          path: signed.aab
          if-no-files-found: error
