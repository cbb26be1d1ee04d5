// The average of sRGB texels. Included once for each target by reduce.cpp.
//
// The result is defined by the tables of srgb_tables.h, which vectors cannot look up fast. So the light is estimated
// by byte shuffles, and those tables settle the few channels whose estimate lands near the border of two codes.

HWY_BEFORE_NAMESPACE();
namespace samplescope::HWY_NAMESPACE {

class SrgbAverage {
public:
    static constexpr std::size_t batch_bytes = 1024;

    /// The run holds from one vector to `batch_bytes`. Each step is a loop of its own, so that none waits for its
    /// own results.
    template <int Count>
    static HWY_INLINE void reduce_batch(const SampleRun run, std::byte* out) {
        const SrgbEstimates& tables = srgb_estimates();
        std::array<Estimate, batch_vectors> estimates;
        std::size_t count = 0;
        for_each_vector<Count>(run, [&](Column column, std::size_t at) HWY_ATTR {
            if (all_samples_equal(column)) {
                store(column.at<std::int32_t>(0), out + at);
            } else {
                estimates[count].at = at;
                estimate(tables, column, estimates[count++]);
            }
        });
        for (const Estimate& vector : std::span(estimates).first(count)) {
            write_codes(tables, vector, out + vector.at);
        }
        settle_doubts(run, std::span(estimates).first(count), out);
    }

private:
    static constexpr std::size_t batch_vectors = batch_bytes / vector_bytes;
    static constexpr Tag<std::uint8_t> d8{};
    static constexpr Tag<std::int8_t> s8{};
    static constexpr Tag<std::int16_t> s16{};
    using Codes8 = Vec<std::uint8_t>;

    /// Buckets of 16 bits for the colours, and alpha in its final place.
    struct Estimate {
        std::array<std::uint32_t, lanes> red_green;
        std::array<std::uint32_t, lanes> blue_alpha;
        std::size_t at;
    };

    static HWY_INLINE bool all_samples_equal(Column column) {
        Bits differences = hn::Zero(di);
        for (int sample = 1; sample < column.count; ++sample) {
            differences = hn::Or(differences, hn::Xor(column.at<std::int32_t>(0), column.at<std::int32_t>(sample)));
        }
        return hn::AllTrue(di, hn::Eq(differences, hn::Zero(di)));
    }

    /// A vector for each channel, in which each pixel has four samples side by side. Two samples come twice.
    static HWY_INLINE std::array<Codes8, 4> by_channel(Column column, int first) {
        const Codes8 order = hn::Dup128VecFromValues(d8, 0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
        const auto sample = [&](int i) HWY_ATTR {
            return hn::TableLookupBytes(column.at<std::uint8_t>((first + i) & (column.count - 1)), order);
        };
        const auto lower = [&](int i)
                               HWY_ATTR { return hn::BitCast(s16, hn::InterleaveLower(d8, sample(i), sample(i + 1))); };
        const auto upper = [&](int i)
                               HWY_ATTR { return hn::BitCast(s16, hn::InterleaveUpper(d8, sample(i), sample(i + 1))); };
        return {hn::BitCast(d8, hn::InterleaveLower(s16, lower(0), lower(2))),
                hn::BitCast(d8, hn::InterleaveUpper(s16, lower(0), lower(2))),
                hn::BitCast(d8, hn::InterleaveLower(s16, upper(0), upper(2))),
                hn::BitCast(d8, hn::InterleaveUpper(s16, upper(0), upper(2)))};
    }

    /// The estimated light of each pixel's four codes together.
    static HWY_INLINE Bits light_of(const SrgbEstimates& tables, Codes8 codes) {
        const Codes8 segment = hn::ShiftRight<4>(codes);
        const Vec<std::int8_t> t = hn::BitCast(s8, hn::And(codes, hn::Set(d8, 15)));
        const Vec<std::int8_t> bow = hn::TableLookupBytes(
            hn::Dup128VecFromValues(s8, 0, -14, -26, -36, -44, -50, -54, -56, -56, -54, -50, -44, -36, -26, -14, 0), t);
        const auto term = [&](const SrgbEstimates::Table& table, Vec<std::int8_t> factor) HWY_ATTR {
            return hn::SatWidenMulPairwiseAdd(s16, hn::TableLookupBytes(hn::LoadDup128(d8, table.data()), segment),
                                              factor);
        };
        const auto coarse = hn::Add(term(tables.coarse_start, hn::Set(s8, SrgbEstimates::coarse_start_step)),
                                    term(tables.coarse_slope, t));
        const auto fine = hn::Add(
            hn::Add(term(tables.fine_start, hn::Set(s8, SrgbEstimates::fine_start_step)), term(tables.fine_slope, t)),
            term(tables.sag, bow));
        return hn::Add(hn::WidenMulPairwiseAdd(di, coarse, hn::Set(s16, SrgbEstimates::coarse_unit)),
                       hn::WidenMulPairwiseAdd(di, fine, hn::Set(s16, 1)));
    }

    static HWY_INLINE void estimate(const SrgbEstimates& tables, Column column, Estimate& out) {
        const int log2_count = std::max(column.log2_count(), 2);
        std::array sums{hn::Zero(di), hn::Zero(di), hn::Zero(di), splat(1U << (log2_count - 1))};
        for (int first = 0; first < column.count; first += 4) {
            const std::array<Codes8, 4> channels = by_channel(column, first);
            for (int c = 0; c < 3; ++c) {
                sums[c] = hn::Add(sums[c], light_of(tables, channels[c]));
            }
            sums[3] = hn::Add(sums[3], hn::BitCast(di, hn::SumsOf4(channels[3])));
        }
        const auto bucket = [&](int c) HWY_ATTR {
            return hn::ShiftRightSame(sums[c], log2_count + SrgbEstimates::bucket_bits);
        };
        hn::StoreU(hn::BitCast(du, hn::Or(bucket(0), hn::ShiftLeft<16>(bucket(1)))), du, out.red_green.data());
        hn::StoreU(hn::BitCast(du, hn::Or(bucket(2), hn::ShiftLeft<24>(hn::ShiftRightSame(sums[3], log2_count)))), du,
                   out.blue_alpha.data());
    }

    /// Plain loads do this faster than gathers.
    static HWY_INLINE void write_codes(const SrgbEstimates& tables, const Estimate& vector, std::byte* out) {
        for (int pixel = 0; pixel < lanes; ++pixel) {
            const std::uint32_t red_green = vector.red_green[pixel];
            const std::uint32_t blue_alpha = vector.blue_alpha[pixel];
            const std::uint32_t texel = tables.codes[red_green & 0xFFFF] | (tables.codes[red_green >> 16] << 8) |
                                        (tables.codes[blue_alpha & 0xFFFF] << 16) | (blue_alpha & 0xFF000000);
            store_at(out, pixel, texel);
        }
    }

    static HWY_INLINE void settle_doubts(const SampleRun run, std::span<const Estimate> estimates, std::byte* out) {
        std::array<std::uint64_t, batch_vectors> bytes;
        std::uint64_t vectors = 0;
        for (std::size_t i = 0; i < estimates.size(); ++i) {
            const auto doubtful =
                hn::Eq(load<std::uint8_t>(out + estimates[i].at), hn::Set(d8, SrgbEstimates::in_doubt));
            bytes[i] = hn::BitsFromMask(d8, doubtful) & 0x7777777777777777;
            vectors |= std::uint64_t{bytes[i] != 0} << i;
        }
        const SrgbTables& tables = srgb_tables();
        while (vectors != 0) {
            const int i = std::countr_zero(vectors);
            const std::size_t at = estimates[i].at + std::countr_zero(bytes[i]);
            bytes[i] &= bytes[i] - 1;
            vectors ^= std::uint64_t{bytes[i] == 0} << i;
            std::uint32_t sum = 0;
            for (int sample = 0; sample < run.samples; ++sample) {
                sum += tables.light[std::to_integer<int>(run.first[(sample * run.stride) + at])];
            }
            out[at] = static_cast<std::byte>(tables.code_of_mean(sum * (max_samples / run.samples)));
        }
    }
};

}  // namespace samplescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
