package org.qrc4j.algebra;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Our own copy of OpenBLAS. It is opened by its path, so that no other copy in the process, such as NumPy's, can stand
/// in for it or is changed by it.
@SuppressWarnings("restricted")
final class OpenBlas {
    /// The library under its name on each system, and before it those that it needs there.
    private static final List<String> FILES = List.of(
            "libgcc_s.1.dylib",
            "libquadmath.0.dylib",
            "libgfortran.5.dylib",
            "libopenblas.0.dylib",
            "libquadmath.so.0",
            "libgfortran.so.4",
            "libgfortran.so.5",
            "libopenblas.so.0",
            "libopenblas.dll");

    private static final SymbolLookup LIBRARY = open();
    private static final Map<String, MethodHandle> ROUTINES = new ConcurrentHashMap<>();

    static {
        // Jobs already fill the cores, and OpenBLAS's last digits depend on its thread count.
        call("openblas_set_num_threads", 1);
    }

    private OpenBlas() {}

    /// A launcher names the folder in which the files lie. Otherwise they are unpacked from their jar for a moment.
    private static SymbolLookup open() {
        String unpacked = System.getProperty("qrc.natives");
        try {
            if (unpacked != null) {
                return open(Path.of(unpacked));
            }
            Path folder = Files.createTempDirectory("qrc-openblas");
            for (String name : FILES) {
                try (InputStream in =
                        OpenBlas.class.getResourceAsStream("/org/bytedeco/openblas/" + platform() + "/" + name)) {
                    if (in != null) {
                        Files.copy(in, folder.resolve(name));
                    }
                }
            }
            SymbolLookup library = open(folder);
            FILES.forEach(name -> folder.resolve(name).toFile().delete());
            folder.toFile().delete();
            return library;
        } catch (IOException e) {
            throw new UncheckedIOException("OpenBLAS could not be unpacked into java.io.tmpdir: " + e.getMessage(), e);
        }
    }

    private static SymbolLookup open(Path folder) {
        return FILES.stream()
                .map(folder::resolve)
                .filter(Files::exists)
                .map(file -> SymbolLookup.libraryLookup(file, Arena.global()))
                .reduce((_, later) -> later)
                .orElseThrow(
                        () -> new IllegalStateException("OpenBLAS for " + platform() + " is not on the class path"));
    }

    private static String platform() {
        String system = System.getProperty("os.name");
        return (system.startsWith("Mac") ? "macosx" : system.startsWith("Windows") ? "windows" : "linux")
                + (System.getProperty("os.arch").equals("aarch64") ? "-arm64" : "-x86_64");
    }

    /// @param arguments a letter for each: i for an int or a char, d for a double and p for a pointer
    static MethodHandle routine(String name, String arguments) {
        MemoryLayout[] layouts = arguments
                .chars()
                .mapToObj(letter -> letter == 'i'
                        ? ValueLayout.JAVA_INT
                        : letter == 'd' ? ValueLayout.JAVA_DOUBLE : ValueLayout.ADDRESS)
                .toArray(MemoryLayout[]::new);
        return Linker.nativeLinker()
                .downcallHandle(
                        LIBRARY.findOrThrow(name),
                        name.startsWith("LAPACKE")
                                ? FunctionDescriptor.of(ValueLayout.JAVA_INT, layouts)
                                : FunctionDescriptor.ofVoid(layouts));
    }

    /// Calls a routine with ints, chars and arrays of doubles. Each array is copied there and back.
    static void call(String name, Object... arguments) {
        try (var arena = Arena.ofConfined()) {
            Object[] passed = Stream.of(arguments)
                    .map(argument -> switch (argument) {
                        case double[] array -> arena.allocateFrom(ValueLayout.JAVA_DOUBLE, array);
                        case Character letter -> Integer.valueOf(letter.charValue());
                        default -> argument;
                    })
                    .toArray();
            Object status = ROUTINES.computeIfAbsent(
                            name,
                            _ -> routine(
                                    name,
                                    Stream.of(passed)
                                            .map(value -> value instanceof Integer ? "i" : "p")
                                            .collect(Collectors.joining())))
                    .invokeWithArguments(passed);
            if (status instanceof Integer failure && failure != 0) {
                throw new ArithmeticException(name + " failed with status " + failure);
            }
            for (int k = 0; k < arguments.length; k++) {
                if (arguments[k] instanceof double[] array) {
                    MemorySegment.copy((MemorySegment) passed[k], ValueLayout.JAVA_DOUBLE, 0, array, 0, array.length);
                }
            }
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    /// A native call declares anything, and throws nothing that is checked.
    static RuntimeException unchecked(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        return failure instanceof RuntimeException e ? e : new IllegalStateException(failure);
    }
}
