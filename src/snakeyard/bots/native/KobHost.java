package snakeyard;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileWriter;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.Writer;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.function.Supplier;

/** Asks a King of Bots class for a move for each line of input, all in one JVM. */
public final class KobHost {
    private static final int FRAMES_SHOWN = 20;

    public static void main(String[] arguments) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        PrintStream answers = System.out;
        System.setOut(System.err);
        for (String request; (request = requests.readLine()) != null; ) {
            try (Writer file = new FileWriter("input.txt")) {
                file.write(request);
            }
            System.setIn(new ByteArrayInputStream(request.getBytes()));
            try {
                answers.println(ask(arguments[0], request));
            } catch (Throwable error) {
                fail(error instanceof InvocationTargetException ? error.getCause() : error);
            }
        }
    }

    /** With a new class loader, since bots count on their static fields being fresh each move. */
    private static Object ask(String className, String request) throws Exception {
        URL[] jar = {new File("bot.jar").toURI().toURL()};
        ClassLoader platform = ClassLoader.getSystemClassLoader().getParent();
        try (URLClassLoader loader = new URLClassLoader(jar, platform)) {
            Constructor<?> constructor = loader.loadClass(className).getDeclaredConstructor();
            constructor.setAccessible(true);
            Object bot = constructor.newInstance();
            if (bot instanceof Supplier) {
                return ((Supplier<?>) bot).get();
            }
            Method nextMove = bot.getClass().getMethod("nextMove", String.class);
            nextMove.setAccessible(true);
            return nextMove.invoke(bot, request);
        }
    }

    private static void fail(Throwable error) {
        StackTraceElement[] frames = error.getStackTrace();
        error.setStackTrace(Arrays.copyOf(frames, Math.min(frames.length, FRAMES_SHOWN)));
        error.printStackTrace();
        Runtime.getRuntime().halt(1);
    }
}
