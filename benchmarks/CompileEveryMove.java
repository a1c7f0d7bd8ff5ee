import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.function.Supplier;
import javax.tools.ToolProvider;

/** A baseline for bots.py: compiles and asks Bot.java for each of 40 moves, printing milliseconds. */
public class CompileEveryMove {
    public static void main(String[] arguments) throws Exception {
        URL[] here = {new File(".").toURI().toURL()};
        for (int move = 0; move < 40; move++) {
            long began = System.nanoTime();
            ToolProvider.getSystemJavaCompiler().run(null, null, null, "-d", ".", "Bot.java");
            try (URLClassLoader loader = new URLClassLoader(here)) {
                Class<?> bot = loader.loadClass("com.kob.botrunningsystem.utils.Bot");
                ((Supplier<?>) bot.getDeclaredConstructor().newInstance()).get();
            }
            System.out.println((System.nanoTime() - began) / 1e6);
        }
    }
}
