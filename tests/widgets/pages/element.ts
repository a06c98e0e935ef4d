// A Vue form of Element Plus, whose lists and calendars are drawn at the end of the page.
import "element-plus/dist/index.css";
import ElementPlus, { ElMessageBox } from "element-plus";
import { createApp, reactive } from "vue";
import { add, countries, save } from "../page";

const template = `
  <el-form label-width="100" style="width: 500px">
    <el-form-item label="Size">
      <el-select v-model="order.size">
        <el-option v-for="size in ['Small', 'Large']" :value="size" />
      </el-select>
    </el-form-item>
    <el-form-item label="Country"><el-select-v2 v-model="order.country" :options="countries" /></el-form-item>
    <el-form-item label="Day"><el-date-picker v-model="order.day" value-format="YYYY-MM-DD" /></el-form-item>
    <el-form-item label="Count"><el-input-number v-model="order.count" /></el-form-item>
    <el-form-item label="Express"><el-switch v-model="order.express" /></el-form-item>
    <el-checkbox v-model="order.gift">Gift wrap</el-checkbox>
    <el-button @click="confirm">Order</el-button>
  </el-form>`;

createApp({
  template,
  setup() {
    const order = reactive({ size: "", country: "", day: "", count: 1, express: false, gift: false });
    const confirm = () =>
      ElMessageBox.confirm("Send this order?", { confirmButtonText: "Save" }).then(() => save(order));
    return { order, confirm, countries: countries.map((label) => ({ label, value: label })) };
  },
})
  .use(ElementPlus)
  .mount(add("main"));
