package org.qrc4j.experiment;

import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.SerializedLambda;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.IdentityHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.qrc4j.InputException;
import org.qrc4j.Numerics;
import org.qrc4j.Sha256;

/// Digests of work with all that it has captured: the model, the contents of its files, the settings and the seed.
/// Work is serialisable so that it can run elsewhere, and whatever it would take along decides its result.
final class Fingerprint {
    /// Jobs share most of what they capture, which is thus read only once.
    private final IdentityHashMap<Object, String> known = new IdentityHashMap<>();

    /// 128 bits, which also cover the revision of the numerics.
    String of(Job.Work<?> work) {
        return digest(new Object[] {Numerics.REVISION, work}).substring(0, 32);
    }

    private String captured(@Nullable Object value) {
        if (value == null || value instanceof Number) {
            return String.valueOf(value);
        }
        String digest = known.get(value);
        if (digest == null) {
            digest = digest(value);
            known.put(value, digest);
        }
        return digest;
    }

    private String digest(Object value) {
        MessageDigest sha = Sha256.start();
        try (var out = new Writer(new DigestOutputStream(OutputStream.nullOutputStream(), sha))) {
            out.writeObject(value);
        } catch (NotSerializableException e) {
            throw new InputException("a job that is kept must be serialisable, but holds a " + e.getMessage()
                    + "; make that class Serializable, or run without a journal");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Sha256.finish(sha);
    }

    private final class Writer extends ObjectOutputStream {
        Writer(OutputStream out) throws IOException {
            super(out);
            enableReplaceObject(true);
        }

        /// The name alone, so that a new method in a class makes no result stale.
        @Override
        protected void writeClassDescriptor(ObjectStreamClass type) throws IOException {
            writeUTF(type.getName());
        }

        @Override
        protected Object replaceObject(Object value) {
            if (!(value instanceof SerializedLambda lambda)) {
                return value;
            }
            return IntStream.range(0, lambda.getCapturedArgCount())
                    .mapToObj(k -> captured(lambda.getCapturedArg(k)))
                    .collect(Collectors.joining(
                            ",", lambda.getImplClass() + "." + lambda.getImplMethodName() + "(", ")"));
        }
    }
}
