<script setup lang="ts">
import { Save, Trash2 } from "@lucide/vue";
import { computed, ref, shallowRef, useTemplateRef } from "vue";
import { useI18n } from "vue-i18n";
import { useRouter } from "vue-router";

import { answer, api, type Schemas } from "@/api/client";
import ConfirmButton from "@/components/ConfirmButton.vue";
import LadderChip from "@/components/ladder/LadderChip.vue";
import ProblemNote from "@/components/ProblemNote.vue";
import SegmentedChoice from "@/components/SegmentedChoice.vue";
import SnakeAvatar from "@/components/SnakeAvatar.vue";
import { useAttempt } from "@/composables/useAttempt";
import { useMyPlaces } from "@/ladder/states";
import { useMe } from "@/stores/me";
import { useDraft } from "@/workshop/useDraft";

import BotSettings from "./BotSettings.vue";
import CodeEditor from "./CodeEditor.vue";
import CodeToolbar from "./CodeToolbar.vue";
import StateReference from "./StateReference.vue";
import TrialPanel from "./TrialPanel.vue";
import VersionsPanel from "./VersionsPanel.vue";

const { initial, languages } = defineProps<{
  /** Absent for a bot that has never been saved. */
  initial?: Schemas["OwnBot"];
  languages: Schemas["LanguageInfo"][];
}>();
const { t } = useI18n();
const router = useRouter();
const { attempt, problem, busy } = useAttempt({ redirect: false });

const bot = shallowRef(initial);
const { form, unsaved, markSaved, discard } = useDraft(
  `bot-draft/${useMe().user?.id}/${initial?.id ?? "new"}`,
  initial ?? {
    name: t("workshop.firstName"),
    description: "",
    accepts_challenges: true,
    on_ladder: true,
    language: "python",
    protocol: "native",
    source: languages[0]?.starter ?? "",
  },
);

const places = useMyPlaces();
const place = computed(() => places.placeOf(bot.value?.id));

const TABS = ["try", "reference", ...(initial ? ["versions"] : []), "about"];
const tab = ref("try");
const fault = shallowRef<Schemas["Fault"] | null>();
const toolbar = useTemplateRef("toolbar");
const trial = useTemplateRef("trial");
const params = { path: { bot_id: initial?.id ?? "" } };

async function save() {
  const body = { ...form };
  bot.value = await answer(
    initial ? api.PUT("/api/bots/{bot_id}", { params, body }) : api.POST("/api/bots", { body }),
  );
  markSaved(body);
  void places.reload();
  if (!initial) await router.replace(`/user/bot/${bot.value.id}/`);
}

/** Unsaved work is saved first, so that restoring loses nothing. */
async function restore(code: Schemas["Code"]) {
  if (unsaved.value) await save();
  Object.assign(form, code);
  await save();
}

async function remove() {
  await answer(api.DELETE("/api/bots/{bot_id}", { params }));
  discard();
  await router.replace("/user/bot/");
}

function run() {
  tab.value = "try";
  void trial.value?.start();
}
</script>

<template>
  <div class="bench">
    <h1 class="visually-hidden">{{ $t("workshop.editor") }}</h1>
    <section class="card stack gap-2">
      <div class="d-flex align-items-center gap-2">
        <SnakeAvatar :name="form.name" robot />
        <input
          v-model="form.name"
          class="form-control fw-semibold"
          maxlength="100"
          :aria-label="$t('workshop.name')"
        />
        <span class="tag">{{ bot && !unsaved ? `v${bot.version}` : $t("workshop.unsaved") }}</span>
        <button
          class="btn"
          :class="{ 'btn-primary': unsaved || !bot }"
          :disabled="busy"
          @click="attempt(save)"
        >
          <Save :size="18" /> {{ $t("workshop.save") }}
        </button>
      </div>
      <CodeToolbar ref="toolbar" :code="form" :languages @change="Object.assign(form, $event)"
        ><LadderChip v-if="place" :place
      /></CodeToolbar>
      <ProblemNote :problem />
      <CodeEditor
        v-model="form.source"
        :language="form.language"
        :fault
        @save="busy || attempt(save)"
        @run="run"
        @paste="toolbar?.inspect()"
      />
    </section>

    <section class="card stack overflow-auto">
      <SegmentedChoice
        v-slot="{ option }"
        v-model="tab"
        :label="$t('workshop.tools')"
        :options="TABS"
        hide-label
      >
        {{ $t(`workshop.tab.${option}`) }}
      </SegmentedChoice>
      <TrialPanel v-show="tab === 'try'" ref="trial" :code="form" @fault="fault = $event" />
      <StateReference
        v-if="tab === 'reference'"
        :language="form.language"
        :protocol="form.protocol"
      />
      <VersionsPanel
        v-if="tab === 'versions' && bot"
        :bot
        @restore="attempt(() => restore($event))"
      />
      <template v-if="tab === 'about'">
        <BotSettings
          v-model:description="form.description"
          v-model:accepts-challenges="form.accepts_challenges"
          v-model:on-ladder="form.on_ladder"
        />
        <div class="button-row">
          <ConfirmButton v-if="unsaved" @confirm="discard">{{
            $t("workshop.discard")
          }}</ConfirmButton>
          <ConfirmButton v-if="bot" @confirm="attempt(remove)">
            <Trash2 :size="18" /> {{ $t("workshop.delete") }}
          </ConfirmButton>
        </div>
      </template>
    </section>
  </div>
</template>

<style scoped>
.bench {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 4fr) minmax(0, 3fr);
  gap: var(--gutter);
  height: max(36rem, 100dvh - var(--bar-height) - 2 * var(--gutter));
}

@media (width < 900px) {
  .bench {
    grid-template: none / minmax(0, 1fr);
    height: auto;
  }
}
</style>
