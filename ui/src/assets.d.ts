// Stylesheets are imported for their effect; the bundler joins them into one file.
declare module "*.css";

declare module "punycode.js" {
  const punycode: { toUnicode(host: string): string };
  export default punycode;
}
