package org.qrc4j.spark;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.qrc4j.InputException;
import org.qrc4j.Require;

/// A master's address, as Spark spells it.
record Master(String url) {
    private static final Pattern LOCAL = Pattern.compile(
            "local(\\[([1-9]\\d{0,3}|\\*)(, *\\d{1,3})?])?|local-cluster\\[[1-9]\\d{0,2}, *[1-9]\\d{0,2}, *\\d{3,7}]");
    private static final Pattern STANDALONE = Pattern.compile("spark://[^,/]+:\\d{1,5}(,[^,/]+:\\d{1,5})*/?");
    private static final int CONNECT_MILLIS = 4000;

    Master {
        boolean managed = url.equals(System.getProperty("spark.master"));
        if (!managed
                && !LOCAL.matcher(url).matches()
                && !STANDALONE.matcher(url).matches()) {
            throw new InputException("--spark must be spark://HOST:PORT, local[THREADS] or"
                    + " local-cluster[WORKERS,CORES,MEGABYTES], but is \"" + url
                    + "\"; for YARN or Kubernetes, use spark-submit");
        }
    }

    boolean isLocalCluster() {
        return url.startsWith("local-cluster");
    }

    /// Whether nothing of this run needs to be reachable from another machine.
    boolean isOnThisMachine() {
        return LOCAL.matcher(url).matches()
                || (!addresses().isEmpty()
                        && addresses().stream()
                                .allMatch(
                                        a -> !a.isUnresolved() && a.getAddress().isLoopbackAddress()));
    }

    private List<InetSocketAddress> addresses() {
        if (!STANDALONE.matcher(url).matches()) {
            return List.of();
        }
        return Stream.of(url.substring("spark://".length()).replace("/", "").split(",", -1))
                .map(address -> {
                    int colon = address.lastIndexOf(':');
                    int port = Integer.parseInt(address.substring(colon + 1));
                    Require.between("the master's port", port, 1, 65_535);
                    return new InetSocketAddress(address.substring(0, colon), port);
                })
                .toList();
    }

    /// Spark itself would try for a minute, and then not say why it gave up.
    void requireReachable() {
        String reason = "";
        for (InetSocketAddress address : addresses()) {
            try (var socket = new Socket()) {
                socket.connect(address, CONNECT_MILLIS);
                return;
            } catch (IOException e) {
                reason = e instanceof UnknownHostException ? "its host is unknown" : String.valueOf(e.getMessage());
            }
        }
        if (!reason.isEmpty()) {
            throw new InputException("cannot reach the Spark master at " + url + ": " + reason
                    + "; check that it is running, and its host and port");
        }
    }
}
