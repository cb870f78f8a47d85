import { App } from "./shell/app.js";

new App({
  title: () => import("./title.js"),
  connect: () => import("./connect/index.js"),
  daily: () => import("./connect/calendar.js"),
  map: () => import("./connect/map.js"),
  guess: () => import("./guess/index.js"),
}).start();
