const { dependencies } = require("./package.json");
const settings = require("./settings.json");

// A plugin that is off stays out of the build, with its SDK and its permissions.
const isOnInAndroid = {
  "@capacitor-community/admob": Boolean(settings.adverts),
  "@capacitor/push-notifications": Boolean(settings.gifts),
  "@capgo/native-purchases": settings.products.length > 0,
};
const plugins = Object.keys(dependencies).filter(
  (name) => name !== "@capacitor-community/in-app-review" || settings.rating,
);

module.exports = {
  appId: settings.id,
  appName: settings.name,
  webDir: "www",
  backgroundColor: settings.background,
  android: { includePlugins: plugins.filter((name) => isOnInAndroid[name] ?? true) },
  ios: { includePlugins: plugins.filter((name) => !(name in isOnInAndroid)) },
  plugins: {
    SystemBars: { style: "DARK" },
    CapacitorHttp: { enabled: Boolean(settings.contentUrl) },
  },
};
