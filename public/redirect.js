// A redirect page's own refresh would drop the anchor of an evidence item.
location.replace(document.currentScript.dataset.to + location.hash);
