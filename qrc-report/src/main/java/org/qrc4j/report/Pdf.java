package org.qrc4j.report;

import de.rototor.pdfbox.graphics2d.PdfBoxGraphics2D;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import org.apache.batik.anim.dom.SAXSVGDocumentFactory;
import org.apache.batik.bridge.BridgeContext;
import org.apache.batik.bridge.GVTBuilder;
import org.apache.batik.bridge.UserAgentAdapter;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;

/// Turns a figure's SVG into a vector PDF of the same size, with its text as outlines.
final class Pdf {
    private static final float POINTS_PER_PIXEL = 0.75f;

    private Pdf() {}

    static byte[] of(String svg) {
        var out = new ByteArrayOutputStream();
        try {
            write(svg, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    private static void write(String svg, OutputStream out) throws IOException {
        var context = new BridgeContext(new UserAgentAdapter());
        var drawing = new GVTBuilder()
                .build(context, new SAXSVGDocumentFactory(null).createSVGDocument("figure", new StringReader(svg)));
        var size = new PDRectangle(
                POINTS_PER_PIXEL * (float) context.getDocumentSize().getWidth(),
                POINTS_PER_PIXEL * (float) context.getDocumentSize().getHeight());
        try (var document = new PDDocument()) {
            var graphics = new PdfBoxGraphics2D(document, size);
            graphics.scale(POINTS_PER_PIXEL, POINTS_PER_PIXEL);
            drawing.paint(graphics);
            graphics.dispose();
            var page = new PDPage(size);
            document.addPage(page);
            try (var content = new PDPageContentStream(document, page)) {
                content.drawForm(graphics.getXFormObject());
            }
            // PDFBox would otherwise date the file, and no two would be alike.
            document.setDocumentId(0L);
            document.save(out);
        }
    }
}
