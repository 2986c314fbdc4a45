// Declared by the page that holds the scripts.
declare const scene: Scene;
declare const host: Host;
