import { useWebSocket } from "@vueuse/core";
import { computed, ref } from "vue";

import { socketUrl } from "@/api/client";

const RETRY_MS = 700;

/** A socket of JSON messages that reconnects by itself, and closes with the component. */
export function useSocket<Incoming, Outgoing>(
  path: string,
  receive: (message: Incoming) => void,
  onConnected?: () => void,
) {
  const dropped = ref(false);
  const socket = useWebSocket(socketUrl(path), {
    autoReconnect: { delay: RETRY_MS },
    onMessage: (_, event) => receive(JSON.parse(event.data)),
    onDisconnected: () => (dropped.value = true),
    onConnected: () => {
      dropped.value = false;
      onConnected?.();
    },
  });
  return {
    dropped,
    connected: computed(() => socket.status.value === "OPEN"),
    /** Returns whether it went. Nothing is kept for later: it would be stale by then. */
    send: (message: Outgoing) => socket.send(JSON.stringify(message), false),
    close: socket.close,
  };
}
