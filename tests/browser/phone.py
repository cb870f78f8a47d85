"""Stands in for Android beneath Capacitor's own bridge script.

Each plugin has the methods that its Java source declares, and answers as that source does. The
phone outlives a page, as the preferences and the Google account outlive the app.
"""

import json
import re
from itertools import count
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

from starlette.applications import Starlette
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

ASSETS = "android/app/src/main/assets"
BRIDGE = "node_modules/@capacitor/android/capacitor/src/main/assets/native-bridge.js"
NATIVE_HTTP = "/_capacitor_http_interceptor_"
NO_ANSWER = object()
CONNECT = """
window.Capacitor = { DEBUG: false, isLoggingEnabled: false, Plugins: {} };
window.WEBVIEW_SERVER_URL = location.origin;
window.androidBridge = {
  postMessage: async (call) => (await callPhone(call)).forEach((r) => Capacitor.fromNative(r)),
};
"""


class RejectedError(Exception):
    """Its arguments are the message and the code."""


def has_native_http(app):
    config = json.loads((app / ASSETS / "capacitor.config.json").read_text())
    return config["plugins"]["CapacitorHttp"]["enabled"]


def web_view(app, hosts=None):
    """As Capacitor's server, it gives index.html for any name that has no ending.

    It also passes on the requests of native HTTP. `hosts` has the address on loopback of each
    origin that the phone can reach.
    """
    public = app / ASSETS / "public"
    files = StaticFiles(directory=public, check_dir=False)

    async def respond(scope, receive, send):
        has_ending = "." in scope["path"].rpartition("/")[2]
        await (files if has_ending else FileResponse(public / "index.html"))(scope, receive, send)

    def pass_on(request):
        url = urlsplit(request.query_params["u"])
        server = (hosts or {}).get(f"{url.scheme}://{url.netloc}")
        if not (server and has_native_http(app)):
            return Response(status_code=502)
        try:
            answer = build_opener(ProxyHandler({})).open(f"{server}{url.path[1:]}?{url.query}")
        except HTTPError as error:
            answer = error
        with answer:
            return Response(answer.read(), answer.status, media_type=answer.headers["Content-Type"])

    page = Route("/", FileResponse(public / "index.html"))
    return Starlette(routes=[page, Route(NATIVE_HTTP, pass_on), Mount("/", respond)])


def plugin_headers(app):
    for plugin in json.loads((app / ASSETS / "capacitor.plugins.json").read_text()):
        folder = app / "node_modules" / plugin["pkg"] / "android/src/main"
        class_name = plugin["classpath"].rpartition(".")[2]
        source = next(folder.rglob(f"{class_name}.*")).read_text()
        own = re.findall(r"@PluginMethod\b[^{]*?(?:void|fun) (\w+)", source)
        methods = [{"name": name, "rtype": "promise"} for name in own]
        methods += [{"name": "addListener"}, {"name": "removeListener"}]
        named = re.search(r'@CapacitorPlugin\(\s*name = "(\w+)"', source)
        yield {"name": named[1] if named else class_name, "methods": methods}


class Phone:
    """`script[method]` is a function that takes the place of the usual answer."""

    def __init__(self, app):
        self.app = app
        self.preferences, self.purchases, self.script, self.calls = {}, [], {}, []
        self.consent, self.permission = "REQUIRED", "prompt"
        self.held_events, self.last_options = {}, {}
        self._tokens = count(1)

    def attach(self, page):
        self.page, self.listeners, self.calls = page, {}, []
        page.expose_function("callPhone", self._answer)
        headers = json.dumps(list(plugin_headers(self.app)))
        bridge = (self.app / BRIDGE).read_text()
        is_on = json.dumps(has_native_http(self.app))
        http = f"window.CapacitorHttpAndroidInterface = {{ isEnabled: () => {is_on} }};"
        page.add_init_script(f"{CONNECT}{http}\n{bridge}\nCapacitor.PluginHeaders = {headers};")
        # Capacitor forgets a page's listeners when the next one starts to load.
        page.on("request", lambda asked: asked.is_navigation_request() and self.listeners.clear())

    def until(self, condition):
        for _ in range(3000):
            if condition():
                return
            self.page.wait_for_timeout(20)
        raise AssertionError(f"It never happened. The calls were {self.calls}")

    def await_call(self, method, times=1):
        self.until(lambda: self.calls.count(method) >= times)

    def send(self, event, **data):
        self.until(lambda: event in self.listeners.values())
        replies = self._replies_to_listeners(event, data)
        self.page.evaluate("replies => replies.forEach((r) => Capacitor.fromNative(r))", replies)

    def saved(self):
        return json.loads(self.preferences["levelgen/connect"])["data"]

    def _replies_to_listeners(self, event, data):
        ids = [id_ for id_, name in self.listeners.items() if name == event]
        return [{"callbackId": id_, "success": True, "save": True, "data": data} for id_ in ids]

    def _answer(self, text):
        call = json.loads(text)
        method, options, id_ = call.get("methodName"), call.get("options"), call.get("callbackId")
        if method == "addListener":
            event = self.listeners[id_] = options["eventName"]
            held = self.held_events.pop(event, None)
            return self._replies_to_listeners(event, held) if held else []
        if method in ("removeListener", None):
            self.listeners.pop(options and options["callbackId"], None)
            return []
        self.calls.append(method)
        self.last_options[method] = options
        try:
            data = (self.script.get(method) or getattr(self, method, lambda **_: {}))(**options)
        except RejectedError as error:
            cause = dict(zip(("message", "code"), error.args, strict=False))
            return [{"callbackId": id_, "success": False, "error": cause}]
        return [] if data is NO_ANSWER else [{"callbackId": id_, "success": True, "data": data}]

    # Preferences

    def keys(self):
        return {"keys": list(self.preferences)}

    def get(self, key):
        return {"value": self.preferences.get(key)}

    def set(self, key, value):
        self.preferences[key] = value

    # Billing

    def getProducts(self, productIdentifiers, productType):
        return {"products": [{"identifier": p, "priceString": "€0.99"} for p in productIdentifiers]}

    def getPurchases(self, productType):
        return {"purchases": self.purchases}

    def charge(self, product, state="1", quantity=1):
        purchase = {"productIdentifier": product, "purchaseToken": f"token {next(self._tokens)}"}
        purchase |= {"purchaseState": state, "isAcknowledged": False, "quantity": quantity}
        self.purchases.append(purchase)
        return purchase

    def purchaseProduct(self, productIdentifier, **options):
        if any(p["productIdentifier"] == productIdentifier for p in self.purchases):
            raise RejectedError("Purchase is not purchased", "ITEM_ALREADY_OWNED")
        purchase = self.charge(productIdentifier)
        purchase["isAcknowledged"] = options.get("autoAcknowledgePurchases", True)
        if options.get("isConsumable"):
            self.purchases.remove(purchase)
        return purchase

    def consumePurchase(self, purchaseToken):
        self.purchases = [p for p in self.purchases if p["purchaseToken"] != purchaseToken]

    def acknowledgePurchase(self, purchaseToken):
        for purchase in self.purchases:
            purchase["isAcknowledged"] |= purchase["purchaseToken"] == purchaseToken

    # Adverts

    def requestConsentInfo(self, tagForUnderAgeOfConsent=False):
        return {
            "status": self.consent,
            "canRequestAds": self.consent == "OBTAINED",
            "privacyOptionsRequirementStatus": "REQUIRED",
        }

    def showConsentForm(self):
        self.consent = "OBTAINED"
        return self.requestConsentInfo()

    def showRewardVideoAd(self):
        return NO_ANSWER

    # Push

    def checkPermissions(self):
        return {"receive": self.permission}

    def requestPermissions(self):
        self.permission = "granted"
        return self.checkPermissions()
