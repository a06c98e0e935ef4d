const post = (name) => fetch(`/sink/${name}`, { method: 'POST' });
if (self.registration) onmessage = (event) => event.waitUntil(post('service-worker'));
else if ('onconnect' in self) onconnect = (event) => { event.ports[0].onmessage = () => post('shared-worker'); };
else post('worker');
