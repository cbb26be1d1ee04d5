// What panels ask for. The session carries it out after the frame is drawn.
#pragma once

#include "model/document/document.h"

#include <functional>
#include <variant>

namespace samplescope::app {

/// Changes the document at once.
struct Change {
    std::function<void(Document&)> apply;
};

struct Undo {};
struct Redo {};

/// Surfaces and workspaces, told apart by their content.
struct OpenFiles {
    std::vector<std::filesystem::path> paths;
};

/// Adds a surface for each origin, and closes `replaces` if they open.
struct OpenOrigins {
    std::vector<Origin> origins;
    std::vector<SurfaceId> replaces{};
};

/// Reads a surface again, possibly under other settings.
struct Reopen {
    SurfaceId surface = no_surface;
    Origin origin;
};

/// Runs the active pane's resolve, or the decompress, and keeps what it wrote.
struct ApplyCall {};

enum class Exported : std::uint8_t {
    region,  ///< What the active pane's call writes.
    whole,   ///< Its whole destination afterwards.
    source,
};

struct Export {
    std::filesystem::path path;
    Exported what = Exported::region;
    std::optional<Rect> region{};  ///< In the destination, where that is not the call's rect at its point.
    int shown_subresource = 0;     ///< Of the open surface that the active pane shows, if it shows one.
};

/// Saves tightly packed RGBA8 rows as a PNG.
struct SavePicture {
    std::filesystem::path path;
    Size size;
    std::vector<std::byte> rgba;
};

struct SaveWorkspace {
    std::filesystem::path path;
};

/// Stops the files that are being opened or saved.
struct CancelTasks {};

/// Ends the session once the files that are being saved are written. A save that fails calls it off.
struct Quit {};

struct Notice {
    enum class Level : std::uint8_t { done, warning, error };

    Level level = Level::done;
    std::string text;

    bool operator==(const Notice&) const = default;
};

struct Dismiss {
    Notice notice;
};

using Edit = std::variant<Change, Undo, Redo, OpenFiles, OpenOrigins, Reopen, ApplyCall, Export, SavePicture,
                          SaveWorkspace, CancelTasks, Quit, Notice, Dismiss>;

/// The edits of one frame, in order.
class Edits {
public:
    void add(Edit edit);
    void change(std::function<void(Document&)> apply);

    /// Sets one member of the call, the view or the look: `edits.set(&Call::rect, rect)`.
    template <class Part, class Member>
    void set(Member Part::* member, std::type_identity_t<Member> value) {
        change([member, value](Document& document) { part_of<Part>(document).*member = value; });
    }

    [[nodiscard]] const std::vector<Edit>& list() const { return list_; }

private:
    template <class Part>
    static Part& part_of(Document& document) {
        if constexpr (std::is_same_v<Part, Call>) {
            return document.call;
        } else if constexpr (std::is_same_v<Part, View>) {
            return document.view;
        } else {
            return document.view.look;
        }
    }

    std::vector<Edit> list_;
};

/// Opens a scene's colour and its depth. The origin gives the scene, its size and the colour's format.
[[nodiscard]] OpenOrigins open_scene(const Origin& origin);

}  // namespace samplescope::app
