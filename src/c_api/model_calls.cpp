// The C API's calls on one of the viewer's models: its place, its parts by name, and what it
// offers.

#include <array>
#include <utility>

#include "c_api/description.h"
#include "scene/affine.h"

using namespace reprise;
using namespace reprise::c_api;

namespace {

constexpr std::size_t kMostAnchors = 64;

static_assert(static_cast<int>(Placement::Kind::Hung) == REPRISE_PLACE_HUNG &&
              static_cast<int>(Placement::Kind::Unseen) == REPRISE_PLACE_UNSEEN);

Error no_model() { return {ErrorCode::WrongState, "the view has loaded no model"}; }

Result<Placement> placement_of(const reprise_placement* theirs) {
  const Result<reprise_placement> given = read_optional(theirs, "placement");
  if (!given) return given.error();
  if (given->kind < REPRISE_PLACE_FREE || given->kind > REPRISE_PLACE_UNSEEN) {
    return Error{ErrorCode::Unsupported, "placement: the kind is unknown to this library"};
  }
  const auto [x, y, z, w] = given->rotation;
  const Vec3 scale = vector_of(given->scale);
  if (!finite({x, y, z, w}) || !finite(vector_of(given->position)) || !finite(scale)) {
    return invalid("placement: every number must be finite");
  }
  const char* joint = given->kind == REPRISE_PLACE_HUNG ? given->joint : "";
  if (Result<> checked = check_name(joint); !checked) return checked.error();
  return Placement{static_cast<Placement::Kind>(given->kind),
                   {vector_of(given->position), normalize(Quat{x, y, z, w}),
                    scale == Vec3{} ? Transform{}.scale : scale},
                   joint};
}

}  // namespace

reprise_result reprise_add_model(reprise_engine engine, reprise_view view,
                                 const reprise_placement* placement, reprise_view* model) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    if (!embedding.game->is_viewer()) return not_the_viewer();
    if (model == nullptr) return invalid("model is null");
    Result<Placement> place = placement_of(placement);
    const Result<ViewId> added =
        place ? embedding.runtime->views().add_model(view, *std::move(place)) : place.error();
    if (!added) return added.error();
    *model = *added;
    return {};
  });
}

reprise_result reprise_remove_model(reprise_engine engine, reprise_view model) {
  return call(engine, [&](Embedding& it) { return it.runtime->views().remove_model(model); });
}

reprise_result reprise_place_model(reprise_engine engine, reprise_view model,
                                   const reprise_placement* placement) {
  return call(engine, [&](Embedding& embedding) -> Result<> {
    Result<Placement> place = placement_of(placement);
    if (!place) return place.error();
    if (place->kind != Placement::Kind::Free && embedding.runtime->views().check(model)) {
      return invalid("placement: a view's own model can only stand free");
    }
    return edit(embedding, model, [&](ViewDescription& description) {
      description.placement = *std::move(place);
      return Result<>();
    });
  });
}

reprise_result reprise_set_part_visible(reprise_engine engine, reprise_view view, const char* name,
                                        int32_t visible) {
  return change_model(engine, view, [&](ModelDescription& model) -> Result<> {
    if (Result<> checked = check_name(name); !checked) return checked;
    const Result<bool*> part = entry_for(model.parts, name);
    if (!part) return part.error();
    **part = visible != 0;
    return {};
  });
}

reprise_result reprise_set_anchor(reprise_engine engine, reprise_view view, const char* name,
                                  const reprise_anchor* anchor) {
  return change_model(engine, view, [&](ModelDescription& model) -> Result<> {
    if (Result<> checked = check_name(name); !checked) return checked;
    if (anchor == nullptr) {
      model.anchors.erase(name);
      return {};
    }
    const Result<reprise_anchor> given = read_struct(anchor, "anchor");
    if (!given) return given.error();
    const char* node = given->node == nullptr ? "" : given->node;
    if (Result<> checked = check_name(node); !checked) return checked;
    Anchor next = {node, vector_of(given->position), vector_of(given->normal)};
    if (!finite(next.position) || !finite(next.normal)) {
      return invalid("anchor: every number must be finite");
    }
    const Result<Anchor*> entry = entry_for(model.anchors, name, kMostAnchors);
    if (!entry) return entry.error();
    **entry = std::move(next);
    return {};
  });
}

reprise_result reprise_set_morph(reprise_engine engine, reprise_view view, const char* name,
                                 float weight) {
  return change_model(engine, view, [&](ModelDescription& model) -> Result<> {
    if (!finite({weight})) return invalid("weight must be finite");
    if (Result<> checked = check_name(name); !checked) return checked;
    const Result<float*> slot = entry_for(model.morphs, name);
    if (!slot) return slot.error();
    **slot = weight;
    return {};
  });
}

reprise_result reprise_set_variant(reprise_engine engine, reprise_view view, const char* name) {
  return change_model(engine, view, [&](ModelDescription& model) -> Result<> {
    const char* variant = name == nullptr ? "" : name;
    if (Result<> checked = check_name(variant); !checked) return checked;
    model.variant = variant;
    return {};
  });
}

reprise_result reprise_set_material(reprise_engine engine, reprise_view view, const char* name,
                                    const reprise_material* material) {
  return change_model(engine, view, [&](ModelDescription& model) -> Result<> {
    const Result<reprise_material> given = read_struct(material, "material");
    if (!given) return given.error();
    if (given->fields >= 2 * REPRISE_MATERIAL_ROUGHNESS) {
      return Error{ErrorCode::Unsupported, "material: a field is unknown to this library"};
    }
    const auto sets = [&](std::uint32_t field) { return (given->fields & field) != 0; };
    const auto in_range = [](float value) { return value >= 0 && value <= 1; };
    if ((sets(REPRISE_MATERIAL_METALLIC) && !in_range(given->metallic)) ||
        (sets(REPRISE_MATERIAL_ROUGHNESS) && !in_range(given->roughness))) {
      return invalid("material: metallic and roughness are from 0 to 1");
    }
    if (Result<> checked = check_name(name); !checked) return checked;
    const Result<MaterialChange*> slot = entry_for(model.materials, name);
    if (!slot) return slot.error();
    MaterialChange& factors = **slot;
    if (sets(REPRISE_MATERIAL_BASE_COLOR)) factors.base_color = color_of(given->base_color);
    if (sets(REPRISE_MATERIAL_EMISSIVE)) factors.emissive = color_of(given->emissive);
    if (sets(REPRISE_MATERIAL_METALLIC)) factors.metallic = given->metallic;
    if (sets(REPRISE_MATERIAL_ROUGHNESS)) factors.roughness = given->roughness;
    return {};
  });
}

reprise_result reprise_get_duration(reprise_engine engine, reprise_view view, uint32_t index,
                                    float* seconds) {
  return read(engine, view, [&](const ViewDescription&, const ModelInfo* model) -> Result<> {
    if (seconds == nullptr) return invalid("seconds is null");
    if (model == nullptr) return no_model();
    if (index >= model->clips.size())
      return Error{ErrorCode::NotFound, "there is no such animation"};
    *seconds = model->clip_seconds[index];
    return {};
  });
}

reprise_result reprise_get_model_info(reprise_engine engine, reprise_view view,
                                      reprise_model_info* info) {
  return read(engine, view, [&](const ViewDescription&, const ModelInfo* model) -> Result<> {
    if (model == nullptr) return no_model();
    const auto [min, max] = model->bounds.empty() ? Bounds{{}, {}} : model->bounds;
    return write_struct(info, "info",
                        {.animations = static_cast<uint32_t>(model->clips.size()),
                         .morphs = static_cast<uint32_t>(model->morphs.size()),
                         .materials = static_cast<uint32_t>(model->materials.size()),
                         .cameras = static_cast<uint32_t>(model->cameras),
                         .min = {min.x, min.y, min.z},
                         .max = {max.x, max.y, max.z},
                         .variants = static_cast<uint32_t>(model->variants.size()),
                         .warnings = static_cast<uint32_t>(model->warnings.size()),
                         .is_package = model->is_package ? 1U : 0U});
  });
}

reprise_result reprise_get_name(reprise_engine engine, reprise_view view, int32_t list,
                                uint32_t index, char* buffer, size_t* size) {
  return read(engine, view, [&](const ViewDescription&, const ModelInfo* model) -> Result<> {
    if (size == nullptr || (buffer == nullptr && *size != 0)) {
      return invalid("size or buffer is null");
    }
    if (list < REPRISE_LIST_ANIMATIONS || list > REPRISE_LIST_WARNINGS)
      return invalid("no such list");
    if (model == nullptr) return no_model();
    const std::array lists = {&model->clips, &model->morphs, &model->materials, &model->variants,
                              &model->warnings};
    const std::vector<std::string>& names = *lists[list];
    if (index >= names.size()) {
      return Error{ErrorCode::NotFound, "the list has " + std::to_string(names.size()) + " names"};
    }
    const std::string& name = names[index];
    if (std::exchange(*size, name.size() + 1) <= name.size()) {
      return Error{ErrorCode::TooLarge, "the name does not fit the buffer"};
    }
    buffer[name.copy(buffer, name.size())] = '\0';
    return {};
  });
}
