package org.qrc4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.qrc4j.Internal;

/// The lines of `docs/api.txt` that are not indented name the public types. Their members follow from the source.
class ApiTest {
    private static final Path LIST = Path.of("../docs/api.txt");
    private static final Pattern OURS = Pattern.compile("org\\.qrc4j[a-z.]*[A-Z][\\w.]*\\w");

    private static List<String> types;
    private static Elements elements;

    @BeforeAll
    static void readTheSource() throws IOException {
        types = Files.readAllLines(LIST).stream()
                .filter(line -> line.startsWith("org."))
                .sorted()
                .toList();
        var compiler = ToolProvider.getSystemJavaCompiler();
        List<Path> sources = types.stream()
                .flatMap(type -> Stream.of("core", "io", "report")
                        .map(module -> Path.of("../qrc-" + module, "src/main/java", type.replace('.', '/') + ".java")))
                .filter(Files::exists)
                .toList();
        assertThat(sources).hasSameSizeAs(types);
        var files = compiler.getStandardFileManager(null, null, null).getJavaFileObjectsFromPaths(sources);
        elements = ((JavacTask) compiler.getTask(null, null, null, List.of("-proc:none"), null, files)).getElements();
    }

    /// Public, not marked as internal, and usable without a type that is.
    private static boolean isApi(Element member) {
        return member.getModifiers().contains(Modifier.PUBLIC)
                && member.getAnnotation(Internal.class) == null
                && OURS.matcher(member.asType().toString()).results().allMatch(name -> isApi(name.group()));
    }

    private static boolean isApi(String name) {
        TypeElement type = elements.getTypeElement(name);
        return type.getEnclosingElement() instanceof TypeElement outer
                ? type.getAnnotation(Internal.class) == null && isApi(outer.toString())
                : types.contains(name);
    }

    /// What a supertype or the language promises is not stated again.
    private static boolean isInherited(Element member, TypeElement type) {
        if (!(member instanceof ExecutableElement method)) {
            return false;
        }
        String name = method.getSimpleName().toString();
        return method.getAnnotation(Override.class) != null
                || List.of("equals", "hashCode", "toString").contains(name)
                || (type.getKind() == ElementKind.ENUM && name.matches("values|valueOf"));
    }

    private static Stream<Element> withMembers(Element element) {
        if (!(element instanceof TypeElement type)) {
            return Stream.of(element);
        }
        return Stream.concat(
                Stream.of(type),
                type.getEnclosedElements().stream()
                        .filter(member -> member.getKind() != ElementKind.RECORD_COMPONENT
                                && isApi(member)
                                && !isInherited(member, type))
                        .flatMap(ApiTest::withMembers));
    }

    private static Stream<Element> api() {
        return types.stream().map(elements::getTypeElement).flatMap(ApiTest::withMembers);
    }

    private static String line(Element element) {
        if (!(element.getEnclosingElement() instanceof TypeElement outer)) {
            return "\n" + element;
        }
        String text = switch (element) {
            case TypeElement type -> "type " + type.getSimpleName();
            case ExecutableElement method ->
                (method.getKind() == ElementKind.CONSTRUCTOR
                                ? "new " + outer.getSimpleName()
                                : method.getReturnType() + " " + method.getSimpleName())
                        + method.getParameters().stream()
                                .map(p -> p.asType() + " " + p)
                                .collect(Collectors.joining(", ", "(", ")"));
            default -> element.asType() + " " + element;
        };
        boolean isStatic =
                !(element instanceof TypeElement) && element.getModifiers().contains(Modifier.STATIC);
        int depth = (int) Stream.iterate((Element) outer, e -> e instanceof TypeElement, Element::getEnclosingElement)
                .count();
        return "    ".repeat(depth)
                + (isStatic ? "static " : "")
                + text.replaceAll("\\b(?:[a-z][a-z0-9]*\\.)+(?=[A-Z@])", "");
    }

    @Test
    void theListIsTheApi() throws IOException {
        String text = api().map(ApiTest::line)
                .collect(Collectors.joining(
                        "\n",
                        "The public API. All else may change in any release, even if it is public in Java.\n",
                        "\n"));
        if (Boolean.getBoolean("qrc.rewrite")) {
            Files.writeString(LIST, text);
        }
        assertThat(LIST).as("docs/architecture.md says how to write it again").hasContent(text);
    }

    private static String comment(Element element) {
        return Objects.requireNonNullElse(elements.getDocComment(element), "");
    }

    /// The comment of a record describes its components, and with them its accessors and its constructor.
    @Test
    void everyMemberHasAComment() {
        List<String> missing = new ArrayList<>();
        api().forEach(member -> {
            if (member instanceof TypeElement type) {
                type.getRecordComponents().stream()
                        .filter(component -> !comment(type).contains("@param " + component.getSimpleName() + " "))
                        .forEach(component ->
                                missing.add(type.getSimpleName() + " @param " + component.getSimpleName()));
            }
            Element outer = member.getEnclosingElement();
            boolean ofRecord = member instanceof ExecutableElement method
                    && (elements.isCanonicalConstructor(method)
                            || ElementFilter.recordComponentsIn(outer.getEnclosedElements()).stream()
                                    .anyMatch(component -> method.equals(component.getAccessor())));
            if (!ofRecord && comment(member).isBlank()) {
                missing.add(outer.getSimpleName() + ": " + line(member).strip());
            }
        });
        assertThat(String.join("\n", missing)).isEmpty();
    }
}
