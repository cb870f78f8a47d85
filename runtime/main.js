import { App } from "./shell/app.js";

new App({
  title: () => import("./title.js"),
  connect: () => import("./connect/index.js"),
  guess: () => import("./guess/index.js"),
}).start();
