// Runs in a document of chrome://settings, and sends the messages that the settings page does. No
// other interface changes a permission that the person has granted, or measures local storage.

interface WebUI {
  sendWithPromise<Result>(message: string, ...args: unknown[]): Promise<Result>;
  addWebUiListener<Value>(event: string, listener: (value: Value) => void): void;
}

interface SiteGroup {
  origins: { origin: string; usage: number }[];
}

const library = "chrome://resources/js/cr.js";
const webUI = (): Promise<WebUI> => import(library);

const sites = {
  async permissions(origin: string, types: string[]): Promise<string[]> {
    const found = await (await webUI()).sendWithPromise<{ setting: string }[]>(
      "getOriginPermissions",
      origin,
      types,
    );
    return found.map(({ setting }) => setting);
  },

  /** No type is every type. */
  async setPermission(origin: string, type: string, setting: string): Promise<void> {
    const { send } = chrome as unknown as { send(message: string, args: unknown[]): void };
    send("setOriginPermissions", [origin, type || null, setting]);
    await sites.permissions(origin, []); // messages are handled in order
  },

  async usage(origin: string): Promise<number> {
    const ui = await webUI();
    const groups = await new Promise<SiteGroup[]>((resolve) => {
      ui.addWebUiListener("onStorageListFetched", resolve);
      void ui.sendWithPromise("getAllSites");
    });
    const own = groups.flatMap((group) => group.origins).filter((each) => each.origin === `${origin}/`);
    return own.reduce((bytes, { usage }) => bytes + usage, 0);
  },
};

Object.assign(globalThis, { sites });
