// A finished season opens on its archive. A link to one of its tabs, as in a notification, is for its live page.
if (/^#(talk|cast|story|host)\b/.test(location.hash)) location.replace(`?live=1${location.hash}`);
