# A server that is already running, at set rates
# Add api-key-env: NAME to the endpoint if it needs a key.
name: endpoint-rates
model: my-model
endpoint: {url: "http://127.0.0.1:8000"}
workload: {isl: [512], osl: [128], api: chat}
rate: [2, 4, 8]
arrival: poisson
requests: 60
