// Preloaded into each measured process. It reports its use when asked, and at its end.
function report() {
  const { user, system } = process.cpuUsage();
  process.send?.({ cpu: (user + system) / 1000, memory: process.memoryUsage.rss() / 1e6 });
}
process.on("message", report).on("exit", report);
process.channel?.unref();
