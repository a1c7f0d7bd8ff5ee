<script setup lang="ts">
import DeletionForm from "@/components/account/DeletionForm.vue";
import PasswordForm from "@/components/account/PasswordForm.vue";
import TokenList from "@/components/account/TokenList.vue";
</script>

<template>
  <div class="narrow stack gap-page mt-0">
    <h1 class="visually-hidden">{{ $t("account.settings") }}</h1>
    <PasswordForm />
    <TokenList />
    <DeletionForm />
  </div>
</template>
