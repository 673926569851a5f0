package io.headrace.mirror.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class DeltaTest {
    @Property(seed = "1", tries = 300)
    void aSplicedRunComesBackFromLittleMoreThanWhatIsNew(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        byte[] base = noise(random, 3000);
        byte[] added = noise(random, 50);
        int from = random.nextInt(base.length + 1);
        int to = random.nextInt(from, base.length + 1);
        byte[] target = ByteBuffer.allocate(base.length - (to - from) + added.length)
                .put(base, 0, from)
                .put(added)
                .put(base, to, base.length - to)
                .array();

        String delta = Delta.between(text(base), text(target));

        assertThat(Delta.apply(text(base), delta)).isEqualTo(text(target));
        assertThat(delta.length()).isLessThan(text(added).length() + 60);
    }

    @Property(seed = "1", tries = 300)
    void repetitiveRunsComeBack(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        String base = bits(random);
        String target = bits(random);

        assertThat(Delta.apply(base, Delta.between(base, target))).isEqualTo(target);
    }

    private static String bits(SplittableRandom random) {
        return text(random.ints(random.nextInt(500), 0, 2)
                .mapToObj(Integer::toString)
                .collect(joining())
                .getBytes(UTF_8));
    }

    private static byte[] noise(SplittableRandom random, int most) {
        byte[] bytes = new byte[random.nextInt(most)];
        random.nextBytes(bytes);
        return bytes;
    }

    private static String text(byte[] bytes) {
        return Base64.getEncoder().withoutPadding().encodeToString(bytes);
    }
}
