// A worker's timer keeps its pace in a hidden tab, where the page's own may run once a minute.

self.addEventListener("message", ({ data: seconds }) => setInterval(() => self.postMessage(null), seconds * 1000));
