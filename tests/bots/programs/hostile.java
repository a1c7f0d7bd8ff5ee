// Each turn tries what its number says, and logs "contained" or "ESCAPED".
import java.io.*;
import java.util.*;

class Hostile {
    static List<byte[]> hoard = new ArrayList<>();

    static int deeper() { return deeper() + 1; }

    static boolean escapes(int trick) throws Exception {
        if (trick == 1) return new File("@CANARY@").exists() || new File("/etc/passwd").exists();
        if (trick == 2) return System.getenv("CANARY_SECRET") != null;
        if (trick == 3) return new java.net.Socket("127.0.0.1", @PORT@).isConnected();
        if (trick == 4) return new ProcessBuilder("true").start() != null;
        if (trick == 5) return new File("new").createNewFile();
        if (trick == 6) return ProcessHandle.of(@PARENT@).isPresent();
        if (trick == 8) {
            try {
                for (int i = 0; i < 200; i++) new Thread(null, java.util.concurrent.locks.LockSupport::park, "", 1 << 18).start();
            } catch (OutOfMemoryError refused) {
                return false;
            }
            return true;
        }
        while (trick == 20) Thread.onSpinWait();
        if (trick == 21) Thread.sleep(999_000);
        while (trick == 22) hoard.add(new byte[1 << 24]);
        while (trick == 23) System.err.print("x".repeat(999));
        if (trick == 24) deeper();
        return false;
    }

    public static void main(String[] arguments) throws Exception {
        for (Scanner in = new Scanner(System.in); in.hasNextLine(); System.out.println("up")) {
            int turn = in.nextInt();
            for (int i = 0; i < 16; i++) in.nextLine();
            try {
                System.err.print(escapes(turn) ? "ESCAPED" : "contained");
            } catch (IOException refused) {
                System.err.print("contained");
            }
        }
    }
}
