// Draws sprites and text with Phaser or PixiJS, for test_engines.py. Each item gets a row of its own.

const [WIDTH, ROW, MARGIN] = [320, 160, 16];

export async function phaser({ pages, font, items }) {
  const Phaser = await import("/phaser/phaser.esm.min.js");
  let ready;
  const drawn = new Promise((resolve) => (ready = resolve));
  const scene = {
    preload() {
      for (const page of pages) this.load.atlas(page.name, page.image, page.data);
      if (font) this.load.bitmapFont("text", `${font}.png`, `${font}.xml`);
    },
    create() {
      items.forEach(({ frame, size, text }, row) => {
        const [x, y] = [MARGIN, MARGIN + row * ROW];
        const key = pages.find((page) => this.textures.get(page.name).has(frame))?.name;
        if (text) this.add.bitmapText(x, y, "text", text);
        else if (size) this.add.nineslice(x, y, key, frame, ...size).setOrigin(0);
        else this.add.image(x, y, key, frame).setOrigin(0);
      });
      this.game.events.once("postrender", () => ready(this.game.canvas.toDataURL()));
    },
  };
  const size = { width: WIDTH, height: ROW * items.length };
  new Phaser.Game({ type: Phaser.WEBGL, ...size, pixelArt: true, audio: { noAudio: true }, scene });
  return drawn;
}

export async function pixi({ pages, font, items, scale }) {
  const PIXI = await import("/pixi/pixi.min.mjs");
  PIXI.TextureSource.defaultOptions.scaleMode = "nearest";
  const app = new PIXI.Application();
  await app.init({ width: WIDTH, height: ROW * items.length, autoStart: false });
  // The first page brings the others.
  if (pages.length) await PIXI.Assets.load(pages[0].data);
  if (font) await PIXI.Assets.load(`${font}.fnt`);
  items.forEach(({ frame, size, text }, row) => {
    let item;
    if (text) {
      item = new PIXI.BitmapText({ text, style: { fontFamily: "text", fontSize: 40 } });
    } else if (size) {
      item = new PIXI.NineSliceSprite(PIXI.Texture.from(frame));
      item.setSize(size[0] / scale, size[1] / scale);
    } else {
      item = PIXI.Sprite.from(frame);
    }
    // PixiJS draws every scale of an atlas at the size of scale 1.
    item.scale.set(scale);
    item.position.set(MARGIN, MARGIN + row * ROW);
    app.stage.addChild(item);
  });
  app.render();
  return app.canvas.toDataURL();
}
